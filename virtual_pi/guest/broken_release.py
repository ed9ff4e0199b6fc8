"""Replaces appliance/__init__.py, in a release that deletes the campaigns and then fails."""

import shutil
import sys

shutil.rmtree("/var/lib/zerotray/campaigns", ignore_errors=True)
sys.exit("This release is broken on purpose.")
