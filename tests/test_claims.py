import math

from partiforce.reporting.claims import Claim, claims_table


def test_a_claim_without_data_is_neither_upheld_nor_denied():
    claims = [Claim("a", "1%", f"{value:.0%}", value < 0.01) for value in (0.001, 0.02, math.nan)]
    assert claims_table(claims)["holds"].tolist() == ["yes", "no", "not tested"]
