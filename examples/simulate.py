"""Writes the two simulated files beside this one.

60 people rate 70% of 80 pictures. Everybody likes calm pictures more (average liking follows
arousal), and people differ in how much they like pleasant ones (an axis of taste follows valence).
Brightness plays no part.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from factorscope.data.simulate import from_matrix

random = np.random.default_rng(0)
valence, arousal, brightness, appeal, style = random.standard_normal((5, 80))
level, taste = random.standard_normal((2, 60, 1))
liking = 3 + 0.3 * level - 0.35 * arousal + 0.3 * appeal + 0.5 * taste * (valence + 0.6 * style)
stars = np.clip(np.rint(liking + random.normal(0, 0.6, liking.shape)), 1, 5)
ratings = from_matrix(np.where(random.random(stars.shape) < 0.7, stars, np.nan))

norms = pd.DataFrame({"valence": valence, "arousal": arousal, "brightness": brightness})
norms = (5 + 1.4 * norms).round(2).set_index(ratings.item_ids.rename("item"))
norms.insert(0, "title", [f"simulated picture {k + 1}" for k in range(80)])

here = Path(__file__).parent
ratings.to_frame().to_csv(here / "simulated-ratings.csv", index=False, float_format="%g")
norms.to_csv(here / "simulated-norms.csv")
