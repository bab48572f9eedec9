"""The addresses at which other machines may reach this one."""

import ipaddress

import ifaddr

# Networks that exist inside this machine alone.
_VIRTUAL = (
    "docker",
    "br-",
    "virbr",
    "veth",
    "vmnet",
    "vbox",
    "lxc",
    "lxd",
    "hyper-v",
    "virtualbox",
)


def own_addresses(like: str) -> list[str]:
    """Those of the same family, the likeliest first. With no network, only loopback is left."""
    version = ipaddress.ip_address(like).version
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), address)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if (address := ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0]))
        and address.version == version
        and not (address.is_loopback or address.is_link_local)
    ]
    likeliest = sorted(found, key=lambda each: each[0])
    return [str(address) for _, address in likeliest] or ["::1" if version == 6 else "127.0.0.1"]
