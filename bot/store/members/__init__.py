"""What is stored for each member: sheets, unsaved imports and seats."""
