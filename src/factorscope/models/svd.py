"""The singular value decomposition, as a factor model."""

from pydantic import PositiveInt
from scipy.sparse import csr_array

from factorscope.arrays import Floats
from factorscope.data.ratings import Ratings
from factorscope.models.baselines import BiasBaseline
from factorscope.models.composite import residuals
from factorscope.models.factor_model import FactorModel
from factorscope.randomness import generator


def truncated_svd(matrix: csr_array, rank: int, seed: int) -> tuple[Floats, Floats, Floats]:
    """U, σ and Vᵀ for the largest singular values, at most `rank` of them."""
    from sklearn.utils.extmath import randomized_svd

    start = int(generator(seed, "svd").integers(2**32))
    return randomized_svd(matrix, min(rank, *matrix.shape), n_iter=10, random_state=start)


class FilledSVD(FactorModel):
    """R ≈ Q·Pᵀ with Q = U and Pᵀ = ΣVᵀ, from the SVD UΣVᵀ of the items x users matrix.

    On a full matrix no other factors have a smaller squared error. An SVD cannot skip a blank,
    though, so blanks are filled in, and it spends its factors on fitting the filling too. With
    `biases` the filling is the bias baseline, and the SVD is of what that leaves; without, zero.
    """

    factors: PositiveInt = 10
    biases: bool = True

    def _fit(self, ratings: Ratings) -> None:
        base = BiasBaseline().fit(ratings) if self.biases else None
        matrix = ratings.matrix(residuals(base) if base else None)
        Q, sigma, Vt = truncated_svd(matrix.T, self.factors, self.seed)
        biases = (ratings.mean, base.user_bias, base.item_bias) if base else ()
        self._keep(Vt.T * sigma, Q, *biases)
