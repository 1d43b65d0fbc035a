import pytest
from websockets.frames import Frame, Opcode

from hako_server.api.wire import _header


@pytest.mark.parametrize("length", [0, 125, 126, 65535, 65536])
def test_a_frame_is_written_as_the_library_would_write_it(length):
    text = b"x" * length
    assert _header(length) + text == Frame(Opcode.TEXT, text).serialize(mask=False)
