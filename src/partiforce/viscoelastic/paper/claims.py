"""The viscoelastic paper's claims, tested on our data."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import pandas as pd

from partiforce.reporting.claims import Claim, claims_table
from partiforce.reporting.selection import drawable, nearest
from partiforce.viscoelastic.paper import scoring
from partiforce.viscoelastic.paper.learners import META, SINGLE

_WHERE = {
    ("oldroyd_b", "test"): "the Oldroyd-B set",
    ("oldroyd_b", "blind Oldroyd-B"): "the blind Oldroyd-B set",
    ("smote", "test"): "the balanced set",
    ("smote", "blind"): "both blind sets",
}
_MIN_STEP = 0.002  # in chi; a smaller one may be the mesh's


def claims(
    oldroyd_b: pd.DataFrame, giesekus: pd.DataFrame, predictions: pd.DataFrame
) -> pd.DataFrame:
    table = scoring.scores(predictions).sort_index()
    return claims_table(
        chain(
            _accuracy(table),
            _rankings(table),
            _transfer(table),
            _coverage(predictions),
            _oldroyd_b(drawable(oldroyd_b)),
            _giesekus(drawable(giesekus)),
        )
    )


def _accuracy(table: pd.DataFrame) -> Iterator[Claim]:
    for row in table.dropna(subset="paper_rmse").reset_index().to_dict("records"):
        yield Claim(
            f"{row['model']} reaches this RMSE on {_WHERE[row['set'], row['part']]}",
            f"{row['paper_rmse']:.4f}",
            f"{row['rmse']:.4f} on unseen curves; {row['paper_protocol_rmse']:.4f} by its protocol",
            max(row["rmse"], row["paper_protocol_rmse"]) <= row["paper_rmse"],
        )


def _rankings(table: pd.DataFrame) -> Iterator[Claim]:
    for (set_name, part), place in _WHERE.items():
        if (set_name, part) not in table.index:
            continue
        own = pd.DataFrame(table.xs((set_name, part)))
        for models in (list(SINGLE), [*SINGLE, META])[: 1 + (set_name == "smote")]:
            best = own.loc[models, ["rmse", "paper_protocol_rmse", "paper_rmse"]].idxmin().to_dict()
            yield Claim(
                f"The best of {', '.join(models)} on {place}",
                str(best["paper_rmse"]),
                f"{best['rmse']} on unseen curves; {best['paper_protocol_rmse']} by its protocol",
                best["rmse"] == best["paper_rmse"],
            )


def _transfer(table: pd.DataFrame) -> Iterator[Claim]:
    def least(set_name: str, part: str, suffix: str = "") -> float:
        keys = [(set_name, part, model + suffix) for model in SINGLE]
        return float(table["rmse"].reindex(keys).min())

    own, other = (least("oldroyd_b", f"blind {fluid}") for fluid in ("Oldroyd-B", "Giesekus"))
    ours = f"the least blind RMSE is {other:.3f} against {own:.4f} on their own fluid"
    yield Claim("Models of Oldroyd-B fail on Giesekus fluids", "they fail", ours, other > 5 * own)
    anew = least("smote", "blind")
    moved, replayed = (least("oldroyd_b", "blind", way) for way in (", transfer", ", replay"))
    yield Claim(
        "Transfer learning does worse on the blind sets than training anew",
        "much worse",
        f"the least RMSE is {moved:.4f} by transfer, {replayed:.4f} with replay, {anew:.4f} anew",
        min(moved, replayed) > anew,
    )


def _coverage(predictions: pd.DataFrame) -> Iterator[Claim]:
    shares = scoring.coverage(predictions)["coverage"]
    test, blind = shares.reindex([("curve", "test"), ("curve", "blind")])
    ours = f"{test:.1%} of the held-out rows, {blind:.1%} of the blind ones"
    statement = "The meta-model's interval holds the solved value (to within 5 points)"
    yield Claim(statement, "95%", ours, min(test, blind) >= 0.9)


def _trend(statement: str, rows: pd.DataFrame, along: str, sign: int) -> Claim:
    """It holds if at most a twentieth of the clear steps in chi go the other way."""
    others = [name for name in ("re", "wi", "zeta", "alpha") if name != along]
    steps = sign * rows.sort_values(along).groupby(others)["chi"].diff()
    share = (steps[steps.abs() > _MIN_STEP] > 0).mean()
    return Claim(statement, "throughout", f"in {share:.0%} of steps", share >= 0.95)


def _oldroyd_b(rows: pd.DataFrame) -> Iterator[Claim]:
    slow = nearest(rows, re=0.1, zeta=0.9).set_index("wi")["chi"].sort_index()
    yield Claim(
        "Oldroyd-B, Re ≤ 1: χ dips a little, then climbs steeply with Wi",
        "a dip, then a climb",
        f"at ζ = 0.9, {slow.min():.3f} at Wi = {slow.idxmin():g}, "
        f"and {slow.iloc[-1]:.2f} at Wi = {slow.index[-1]:g}",
        slow.min() < 1 and slow.iloc[-1] > 1.1,
    )
    yield _trend("Oldroyd-B, Wi > 2: χ rises with ζ", rows.query("wi > 2"), "zeta", 1)
    yield _trend("Oldroyd-B: χ falls with Re", rows, "re", -1)
    fast = nearest(rows, re=50, zeta=0.9).set_index("wi")["chi"].sort_index()
    plateau = fast.loc[0.2:2.0]
    change = np.ptp(plateau) if len(plateau) > 1 else np.nan
    yield Claim(
        "Oldroyd-B, Re = 50: χ is level, to 1%, from Wi = 0.2 to 2",
        "about level",
        f"at ζ = 0.9 it lies between {plateau.min():.3f} and {plateau.min() + change:.3f}",
        change < 0.01,
    )


def _giesekus(rows: pd.DataFrame) -> Iterator[Claim]:
    for along, symbol in {"wi": "Wi", "zeta": "ζ", "alpha": "α", "re": "Re"}.items():
        yield _trend(f"Giesekus: χ falls with {symbol}", rows, along, -1)
