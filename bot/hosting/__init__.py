"""Running the bot as a service: signals, logs, the health check and the back-off between logins."""
