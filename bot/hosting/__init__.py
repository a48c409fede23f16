"""Running the bot as a service: signals, logs, the health check, login back-off, set-up and the doctor."""
