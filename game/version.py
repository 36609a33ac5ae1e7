"""The version of mc2048."""

VERSION = "1.0.0"
