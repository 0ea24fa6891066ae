"""The spheroid paper's claims, tested on our data."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import pandas as pd

from partiforce.numerics import metrics
from partiforce.reporting.claims import Claim, claims_table
from partiforce.reporting.selection import drawable, part
from partiforce.spheroid.correlations.experts import EXPERTS
from partiforce.spheroid.paper import published, scoring
from partiforce.spheroid.paper.predictions import MAIN_MODELS
from partiforce.spheroid.paper.sine_squared import with_law

_NAMES = {"cd": "drag", "cl": "lift", "cm": "torque"}
_SECOND = ("cl", "cm")


def claims(
    dataset: pd.DataFrame,
    predictions: pd.DataFrame,
    explanations: pd.DataFrame,
    extended: pd.DataFrame,
) -> pd.DataFrame:
    return claims_table(
        chain(
            _accuracy(predictions),
            _architecture(predictions),
            _correlations(predictions),
            _physics(drawable(dataset)),
            _explanations(explanations),
            _generalisation(extended),
        )
    )


def _accuracy(predictions: pd.DataFrame) -> Iterator[Claim]:
    error = scoring.scores(predictions)["relative_error"]
    for target, model in [("cd", "PIMoE"), *((t, m) for m in MAIN_MODELS for t in _SECOND)]:
        theirs = published.RELATIVE_ERRORS[target, model]
        by_row, held_out = (error[by, target, model] for by in ("row", "geometry"))
        yield Claim(
            f"{model} gives the {_NAMES[target]} to this E_r",
            f"{theirs:.2%}",
            f"{held_out:.2%} on unseen bodies; {by_row:.2%} by its protocol",
            max(by_row, held_out) <= theirs,
        )


def _architecture(predictions: pd.DataFrame) -> Iterator[Claim]:
    """One model beats another if its mean E_r is lower by twice the standard error."""
    keys = ["split", "coefficient", "model", "repeat"]
    scores = metrics.scored(part(predictions, "test"), keys, {"error": metrics.relative_error})
    errors = scores["error"].sort_index()

    def beats(statement: str, target: str, better: str, worse: str) -> Claim:
        first, second = (errors["geometry", target, model] for model in (better, worse))
        theirs = (published.RELATIVE_ERRORS[target, model] for model in (better, worse))
        gain = second - first
        return Claim(
            f"{statement}: {better} against {worse}, {_NAMES[target]}",
            "{:.2%} against {:.2%}".format(*theirs),
            f"{first.mean():.2%} against {second.mean():.2%}, a gain of "
            f"{100 * gain.mean():.2f} ± {100 * gain.sem():.2f} points",
            gain.mean() > 2 * gain.sem(),
        )

    yield beats("Experts improve the drag", "cd", "MoE", "DNN")
    yield beats("The sin² loss improves it further", "cd", "PIMoE", "MoE")
    for target in _SECOND:
        for second in ("DNN", "MoE"):
            statement = "Two stages beat one"
            yield beats(statement, target, f"PIMoE–{second}", f"single-stage {second}")
        yield beats("A better first stage helps the second", target, "PIMoE–MoE", "DNN–MoE")


def _correlations(predictions: pd.DataFrame) -> Iterator[Claim]:
    own = predictions[predictions["split"] == "geometry"]
    error = scoring.scores(own)["relative_error"].sort_index()["geometry"]
    gains = [
        error[target][list(EXPERTS)].min() / error[target][list(models)].max()
        for target, models in (("cd", ["PIMoE"]), ("cl", MAIN_MODELS), ("cm", MAIN_MODELS))
    ]
    yield Claim(
        "The models beat every correlation in drag, lift and torque",
        "by far",
        "by {:.0f}, {:.0f} and {:.0f} times in E_r".format(*gains),
        min(gains) > 2,
    )
    by_gap = scoring.pooled(own, "gap")["relative_error"].sort_index()["geometry", "cd"]
    for name, way, sign in (("Fröhlich", "falls", -1), ("Fillingham", "grows", 1)):
        near, far = by_gap[name].iloc[[0, -1]]
        ours = f"{near:.0%} at the least gap, {far:.0%} at the greatest"
        holds = sign * (far - near) > 0 if len(by_gap[name]) > 1 else None
        yield Claim(f"The error of {name}'s drag {way} with the gap", way, ours, holds)


def _physics(rows: pd.DataFrame) -> Iterator[Claim]:
    between = with_law(rows).query("0 < alpha_h < 90")
    worst = (between["law"] / between["cd"] - 1).abs().max()
    yield Claim("The drag is linear in sin² α_H", "to 0.96%", f"to {worst:.2%}", worst <= 0.0096)
    r = metrics.correlation(rows["cd"].to_numpy(), rows["cm"].to_numpy())
    yield Claim("Drag and torque are closely correlated", "r = 0.95", f"r = {r:.2f}", r >= 0.9)
    low = (rows["cd"] < 5).mean()
    yield Claim("Most drags are below 5", "60%", f"{low:.0%}", low > 0.5)
    for name, way, sign in (("gap", "falls", -1), ("re_s", "falls", -1), ("alpha_h", "rises", 1)):
        others = [key for key in ("re_s", "gap", "alpha_h", "alpha_v") if key != name]
        steps = sign * rows.sort_values(name).groupby(others)["cd"].diff().dropna()
        share = (steps >= 0).mean()
        yield Claim(f"The drag {way} with {name}", "always", f"in {share:.1%} of steps", share == 1)
    tilted = rows.query("alpha_h == 0 and alpha_v == 45 and gap in (0.2, 1.5)")
    share = (tilted["cl"] < 0).mean()
    statement = "At α_V = 45°, α_H = 0 and gaps 0.2 and 1.5, the lift is towards the wall"
    yield Claim(statement, "at every Re_s", f"in {share:.0%} of cases", share == 1)
    drag = rows.groupby("re_s")["cd"].mean().reindex([30, 50])
    fall = 1 - drag[50] / drag[30]
    ours = f"it falls by {fall:.0%} from 30 to 50"
    yield Claim("The drag levels off beyond Re_s = 30", "no further change", ours, fall < 0.05)


def _explanations(explanations: pd.DataFrame) -> Iterator[Claim]:
    size = explanations.assign(size=explanations["shap"].abs())
    is_output = size["output"] == "prediction"

    def leader(rows: pd.DataFrame, target: str) -> str:
        own = rows[rows["coefficient"] == target]
        return str(own.groupby("feature")["size"].mean().idxmax())

    for target, theirs in (("cd", "re"), ("cl", "alpha_v"), ("cm", "first_stage")):
        ours = leader(size[is_output], target)
        yield Claim(f"By SHAP, the {_NAMES[target]}'s leading input", theirs, ours, ours == theirs)
    ours = leader(size[~is_output], "cd")
    yield Claim("By SHAP, the drag gate's leading input", "gap", ours, ours == "gap")
    shares = size[size["output"] == "network"].groupby("coefficient")["output_value"].mean()
    statement = "The drag's gate gives the network almost no weight"
    yield Claim(statement, "negligible", f"{shares['cd']:.1%} on average", shares["cd"] < 0.05)
    yield Claim(
        "The second stage's gates rely more on the network",
        "more",
        f"{shares['cl']:.0%} for lift, {shares['cm']:.0%} for torque",
        min(shares["cl"], shares["cm"]) > shares["cd"],
    )


def _generalisation(extended: pd.DataFrame) -> Iterator[Claim]:
    for target, theirs in (("cd", 0.9995), ("cl", 0.984), ("cm", 0.9974)):
        r = np.nan
        if not extended.empty:
            own = extended[extended["coefficient"] == target]
            r = metrics.scored(own, ["model"], {"r": metrics.correlation})["r"].min()
        statement = f"The {_NAMES[target]} carries over to the extended sets"
        yield Claim(statement, f"r ≥ {theirs}", f"r = {r:.4f}", r >= theirs)
