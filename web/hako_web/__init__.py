"""Templates, browser code, art and message catalogues."""
