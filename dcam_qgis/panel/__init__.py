"""The dock in which an analyst paints labels, watches the preview, and makes and checks the map."""
