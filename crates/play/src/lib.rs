//! The sliding-tile puzzle as a terminal game and as SVG pictures.
