"""Cheaper searches for neighbours: each names candidates, and only those are compared exactly.

ItemKNN(search=Clusters(clusters=30, probes=3))
"""

import numpy as np
from pydantic import Field, PositiveInt
from scipy.sparse import csr_array

from factorscope.arrays import Floats, Ints
from factorscope.kernels.top import top_scores
from factorscope.models.base import _Settings
from factorscope.models.similarity import Candidates
from factorscope.models.svd import truncated_svd
from factorscope.randomness import generator


class MinHash(_Settings):
    """Locality-sensitive hashing for the Jaccard similarity s.

    Two sets have the same first member in a random order of the columns with probability s. They
    are candidates if all r hashes of any of b bands agree: with probability 1 − (1 − sʳ)ᵇ.
    """

    bands: PositiveInt = 50
    hashes: PositiveInt = 2

    def index(self, vectors: csr_array, seed: int) -> Candidates:
        random, signatures = generator(seed, "minhash"), []
        for _ in range(self.bands * self.hashes):
            order = random.permutation(vectors.shape[1])
            signatures.append(np.minimum.reduceat(order[vectors.indices], vectors.indptr[:-1]))
        return _sharing_a_band(np.column_stack(signatures), self.bands)


class Hyperplanes(_Settings):
    """Locality-sensitive hashing for the cosine: a hash is the side of a random hyperplane.

    Vectors at an angle θ fall on the same side with probability s = 1 − θ/π; bands as in `MinHash`.
    """

    bands: PositiveInt = 20
    hashes: PositiveInt = 6

    def index(self, vectors: csr_array, seed: int) -> Candidates:
        shape = vectors.shape[1], self.bands * self.hashes
        normals = generator(seed, "hyperplanes").standard_normal(shape)
        return _sharing_a_band(vectors @ normals > 0, self.bands)


class Clusters(_Settings):
    """k-means on the directions of the reduced vectors; the candidates of a row are the members of
    the `probes` clusters whose centres are nearest to it."""

    clusters: PositiveInt = 40
    probes: PositiveInt = 4
    dimensions: int = Field(default=50, ge=1)

    def index(self, vectors: csr_array, seed: int) -> Candidates:
        from sklearn.cluster import KMeans
        from sklearn.preprocessing import normalize

        points = normalize(_reduced(vectors, self.dimensions, seed))
        clusters = min(self.clusters, len(np.unique(points.round(9), axis=0)))
        start = int(generator(seed, "clusters").integers(2**32))
        distances = KMeans(clusters, n_init=1, random_state=start).fit_transform(points)
        nearest = top_scores(-distances, min(self.probes, clusters))[0]
        members = _marks(nearest[:, :1], clusters).T.tocsr()
        return lambda rows: _marks(nearest[rows], clusters) @ members


class Reduction(_Settings):
    """The candidates of a row have the largest products with it in a few dimensions of the SVD."""

    dimensions: PositiveInt = 50
    candidates: PositiveInt = 100

    def index(self, vectors: csr_array, seed: int) -> Candidates:
        points = _reduced(vectors, self.dimensions, seed)
        count = min(self.candidates, len(points))
        return lambda rows: _marks(top_scores(points[rows] @ points.T, count)[0], len(points))


def _reduced(vectors: csr_array, dimensions: int, seed: int) -> Floats:
    U, sigma, _ = truncated_svd(vectors, dimensions, seed)
    return U * sigma


def _sharing_a_band(signatures: Ints, bands: int) -> Candidates:
    size = len(signatures)
    buckets = [
        band * size + np.unique(hashes, axis=0, return_inverse=True)[1].ravel()
        for band, hashes in enumerate(np.hsplit(signatures, bands))
    ]
    homes = _marks(np.column_stack(buckets), bands * size)
    members = homes.T.tocsr()
    return lambda rows: homes[rows] @ members


def _marks(columns: Ints, width: int) -> csr_array:
    """A matrix with a 1 at each of the columns that a row lists."""
    starts = np.arange(0, columns.size + 1, columns.shape[1])
    return csr_array((np.ones(columns.size), columns.ravel(), starts), (len(columns), width))
