"""The units, rules and scripts that install.sh puts on a Pi."""
