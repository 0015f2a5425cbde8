#!/bin/sh
# `companion` on the Pi: the installed version, with the service's data folder and port as its defaults.
export TABLE_COMPANION_DATA="${TABLE_COMPANION_DATA:-/var/lib/table-companion}"
export TABLE_COMPANION_PORT=@PORT@
# What it writes in that folder must stay writable for the service.
umask g+w
exec /opt/table-companion/current/bin/companion "$@"
