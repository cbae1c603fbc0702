#!/bin/sh
# Runs one of Wine's programs in the prefix that this script lies in. It gets no network, since Wine looks up
# outside hosts by itself, and no offer to download Mono or Gecko.
export WINEPREFIX="${0%/*}" WINEDLLOVERRIDES=mscoree,mshtml= WINEDEBUG=-all LC_ALL=C.UTF-8
[ "$(id -u)" = 0 ] || as_same_user=--map-current-user
exec unshare --net $as_same_user "$@"
