import pytest
from hypothesis import HealthCheck, settings
from support import Repository

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    """No test touches the user's cache or depends on their git configuration."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PAYDOWN_CACHE_DIR", str(home / "cache"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(home / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")


@pytest.fixture
def repo(tmp_path):
    return Repository(tmp_path / "project")


@pytest.fixture
def lightgbm():
    try:
        import lightgbm
    except OSError:
        pytest.skip("LightGBM needs the system's OpenMP library")
    return lightgbm
