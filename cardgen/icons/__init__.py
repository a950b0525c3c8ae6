"""Icons for cards: those of the bundled fonts, and the packs that the user has added."""
