import pytest

from coursekit.cli.pip_settings import UnclearSettingError, uv_settings


def test_pips_settings_reach_uv_in_pips_order():
    options, variables = uv_settings(
        ":env:.find-links='C:\\\\wheels'\n:env:.no-index='1'\n:env:.index-url=''\n"
        "download.index-url='c'\nglobal.index-url='a'\ninstall.index-url='b'\n"
        "global.extra-index-url='d\\ne'\nglobal.trusted-host='f'\nglobal.cert='g h'\n"
    )
    assert " ".join(options[2:]) == (
        "--index-url b --extra-index-url d --extra-index-url e --find-links C:\\wheels "
        "--allow-insecure-host f --no-index"
    )
    assert variables == {"SSL_CERT_FILE": "g h"}


def test_the_winner_of_two_files_is_never_guessed():
    """Recent pip lists each file's settings, in the order of the files' names."""
    two_files = "global.index-url='a'\nglobal.index-url='{}'\n"
    with pytest.raises(UnclearSettingError):
        uv_settings(two_files.format("b"))
    assert uv_settings(two_files.format("a"))[0][-1] == "a"
    assert uv_settings(two_files.format("b") + ":env:.index-url='c'")[0][-1] == "c"
