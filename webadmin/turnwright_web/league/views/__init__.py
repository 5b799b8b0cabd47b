"""The league's pages and workflows. The ModelAdmins in `admin` give them their addresses."""
