"""One device in the call for several children."""

from tests.browser.voice.calls import join_call, seated, stats
from tests.server.rooms import PureRoom, token


def test_the_call_goes_on_when_the_first_child_sits_out(open_node, people):
    node, link = open_node(PureRoom("huhuuh", players=2).play("p1", {"type": "set_voice", "on": True}))
    tablet = seated(people, link, "p1", drawn=True)
    tablet.tap("Share this device").give_name("Carla").sees("Carla")
    join_call(tablet)
    friend = node.client("HAKO", token("p2")).hello()
    tablet.page.locator(".voice-status").wait_for()
    tablet.tap("Options for Aiko").tap("Sit this game out").sees("Sitting out")
    friend.send({"type": "voice", "on": True})
    tablet.until(lambda: len(stats(tablet, "transport")) == 1)
