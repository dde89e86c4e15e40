"""The public Python interface, which `vcpgn` itself exports."""
