"""The NMF of the scikit-learn tutorial, which takes a blank for a rating of zero."""

from pydantic import Field, NonNegativeFloat, PositiveInt
from sklearn.decomposition import NMF

from factorscope.data.ratings import Ratings
from factorscope.models.factor_model import FactorModel
from factorscope.models.nmf import nonnegative_offset


class ZeroFilledNMF(FactorModel):
    """R ≈ PQᵀ with P, Q ≥ 0 over **all** cells, blanks being 0. For ratings use `MaskedNMF`.

    scikit-learn minimises, with ρ the L1 ratio,

        ½‖R − PQᵀ‖² + αρ(‖P‖₁ + ‖Q‖₁) + ½α(1 − ρ)(‖P‖² + ‖Q‖²)
    """

    factors: PositiveInt = 2
    alpha: NonNegativeFloat = 0.0
    l1_ratio: float = Field(default=0.0, ge=0, le=1)
    iterations: PositiveInt = 200

    def _fit(self, ratings: Ratings) -> None:
        offset = nonnegative_offset(ratings)
        nmf = NMF(
            self.factors,
            init="random",
            # The seed goes in as it is, since the tutorial's digits are those of random_state=0.
            random_state=self.seed % 2**32,
            max_iter=self.iterations,
            # scikit-learn now multiplies each α by the other side's size; the tutorial's did not.
            alpha_W=self.alpha / ratings.n_items,
            alpha_H=self.alpha / ratings.n_users,
            l1_ratio=self.l1_ratio,
        )
        R = ratings.matrix(ratings.values - offset)
        # A mostly full matrix goes in dense, as the tutorial's does: the last digits depend on it.
        P = nmf.fit_transform(R.toarray() if 2 * R.nnz > R.shape[0] * R.shape[1] else R)
        self.frobenius_error = float(nmf.reconstruction_err_)
        self._keep(P, nmf.components_.T, offset)
