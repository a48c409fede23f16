"""What a viewer may see, as text, embeds, pictures and component layouts."""
