"""The check of the paper's Appendix A: is the drag linear in sin² α_H?"""

import numpy as np
import pandas as pd

from partiforce.spheroid.correlations import sine_squared

_OTHERS = ["re_s", "gap", "alpha_v", "aspect_ratio"]


def with_law(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows that have both ends, with the drag `along`, `across` and by the `law` between."""
    for name, angle in (("along", 0), ("across", 90)):
        end = rows.loc[rows["alpha_h"] == angle, [*_OTHERS, "cd"]].drop_duplicates(_OTHERS)
        rows = rows.merge(end.rename(columns={"cd": name}), on=_OTHERS)
    along, across, angle = rows[["along", "across", "alpha_h"]].to_numpy(float).T
    return rows.assign(law=sine_squared(along, across, np.radians(angle)))
