"""One host for each game: it asks the players, applies the rules and tells the table what happened."""

from typing import Any

from companion.hosts.annaotto.boxed import BoxedHost
from companion.hosts.annaotto.dealt import DealtHost
from companion.hosts.due_mazzi import DueMazziHost
from companion.hosts.hand_games import ContinuaHost, PokerHost
from companion.hosts.host import Host
from companion.hosts.pizza import PizzaHost
from companion.hosts.ricorda import RicordaHost
from companion.saving.setup import Setup

_ALL: tuple[type[Host[Any]], ...] = (RicordaHost, ContinuaHost, PokerHost, DueMazziHost, PizzaHost, DealtHost)
HOSTS = {host.name: host for host in _ALL}


def host_for(setup: Setup) -> type[Host[Any]]:
    return BoxedHost if setup.game == BoxedHost.name and setup.real else HOSTS[setup.game]
