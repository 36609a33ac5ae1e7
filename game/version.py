"""The version of mc2048. A cluster's workers are asked for it here, so it stays here."""

VERSION = "1.1.0"
