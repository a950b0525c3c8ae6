"""Read Markdown and directives into blocks, and set those as pages, a leaflet or HTML."""
