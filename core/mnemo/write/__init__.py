"""Every change of the store: adding, editing, undoing and erasing."""
