"""The microkernel. Private: plugins use the names that `turnwright` exports."""
