"""The two notations that only standard chess has."""

from typing import Final

DESCRIPTIVE: Final = "descriptive"
ICCF: Final = "iccf"
OLD_NOTATIONS: Final = {DESCRIPTIVE: "descriptive notation", ICCF: "ICCF numeric notation"}
# For the digits from 1.
ICCF_PROMOTIONS: Final = "QRBN"
