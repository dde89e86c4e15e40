"""Files and streams: finding, decompressing, decoding, cutting, sharing out and writing."""
