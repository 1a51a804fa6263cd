"""The number of this release. The package, the apps' names, Help and saved work all take it from here."""

RELEASE = "0.2.0"
