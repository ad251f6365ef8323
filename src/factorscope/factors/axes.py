"""Canonical axes. Rotating P and Q together changes no prediction, so raw factors mean nothing."""

import numpy as np

from factorscope.arrays import Floats


def principal_axes(P: Floats, Q: Floats) -> tuple[Floats, Floats]:
    """The items' coordinates V·√Σ and the singular values Σ, where PQᵀ = UΣVᵀ.

    They are the same for every rotation of the factors, up to each axis's sign.
    """
    users_part = np.linalg.qr(P.astype(np.float64), mode="r")
    basis, items_part = np.linalg.qr(Q.astype(np.float64))
    _, strengths, Vt = np.linalg.svd(users_part @ items_part.T, full_matrices=False)
    return basis @ Vt.T * np.sqrt(strengths), strengths


def centred_axes(coordinates: Floats) -> Floats:
    """The principal components of the items' coordinates about their mean."""
    U, strengths, _ = np.linalg.svd(coordinates - coordinates.mean(axis=0), full_matrices=False)
    return U * strengths


def toward_longer_tail(coordinates: Floats) -> Floats:
    """Each axis turned so that its skew is positive: a rule that never looks at attributes."""
    skew = np.sum((coordinates - coordinates.mean(axis=0)) ** 3, axis=0)
    return coordinates * np.where(skew < 0, -1, 1)


def toward(coordinates: Floats, reference: Floats) -> Floats:
    """Each axis turned so that it correlates positively with the reference's same column."""
    agreement = np.sum((coordinates - coordinates.mean(axis=0)) * reference, axis=0)
    return coordinates * np.where(agreement < 0, -1, 1)
