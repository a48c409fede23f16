"""What a map decides: routes, sight, range, cover and areas. Nothing here changes a fight."""
