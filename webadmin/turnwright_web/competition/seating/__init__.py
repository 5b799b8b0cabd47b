"""Who sits where: our pairing systems, and the designs and searches behind them. `systems` lists them."""
