import pytest


@pytest.fixture(scope="session", autouse=True)
def table_dir(tmp_path_factory):
    """Keeps the tests, and the processes that they start, out of the user's cache."""
    directory = tmp_path_factory.mktemp("tables")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TAQUIN_TABLE_DIR", str(directory))
        yield directory
