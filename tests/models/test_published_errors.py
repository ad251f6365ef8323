"""Our errors against those of other libraries, on the same rows.

Centred kNN differs a little: for an unknown item we give the user's mean, Surprise the global one.
"""

import pytest
import surprise

from factorscope.data.ratings import Ratings
from factorscope.data.simulate import long_tailed
from factorscope.data.splits import holdout, k_fold
from factorscope.evaluation.errors import mae, rmse
from factorscope.models import BiasBaseline, GlobalMean, MaskedNMF, UserKNN, UserMean


def peers_rmse(algorithm, split):
    train, test = (side.to_frame()[["user", "item", "rating"]] for side in split)
    data = surprise.Dataset.load_from_df(train, surprise.Reader(rating_scale=(1, 5)))
    found = algorithm.fit(data.build_full_trainset()).test(test.itertuples(index=False))
    return surprise.accuracy.rmse(found, verbose=False)


AS_SURPRISE = {"similarity": "msd", "compare_residuals": False, "k": 40, "kept": None, "damping": 0}
PEERS = [
    (BiasBaseline(), surprise.BaselineOnly),
    (UserKNN(baseline=GlobalMean(), **AS_SURPRISE), surprise.KNNBasic),
    (UserKNN(baseline=UserMean(), **AS_SURPRISE), surprise.KNNWithMeans),
    (UserKNN(**AS_SURPRISE), surprise.KNNBaseline),
]


@pytest.mark.parametrize(("ours", "theirs"), PEERS)
def test_surprise_gives_the_same_error_on_simulated_ratings(ours, theirs):
    split = holdout(long_tailed(150, 60, 4000, 0), 0.2, 0)
    error = rmse(ours.fit(split.train).predict_rows(split.test), split.test.values)
    assert error == pytest.approx(peers_rmse(theirs(verbose=False), split), abs=0.002)


@pytest.mark.parametrize(("ours", "theirs"), PEERS)
def test_surprise_gives_the_same_error_on_movielens(ml100k, ours, theirs):
    split = next(k_fold(ml100k.ratings, 5, 0))
    error = rmse(ours.fit(split.train).predict_rows(split.test), split.test.values)
    assert error == pytest.approx(peers_rmse(theirs(verbose=False), split), abs=0.002)


def test_masked_nmf_is_no_worse_than_surprises(ml100k):
    split = next(k_fold(ml100k.ratings, 5, 0))
    error = rmse(MaskedNMF().fit(split.train).predict_rows(split.test), split.test.values)
    assert error <= peers_rmse(surprise.NMF(random_state=0), split)


def test_the_user_mean_matches_mymedialite_on_official_fold_1(ml100k):
    test, train = ml100k.frame[:20_000], ml100k.frame[20_000:]
    predicted = UserMean().fit(Ratings.from_frame(train)).predict(test["user"], test["item"])
    assert rmse(predicted, test["rating"].to_numpy()) == pytest.approx(1.063, abs=5e-4)
    assert mae(predicted, test["rating"].to_numpy()) == pytest.approx(0.85019, abs=5e-6)
