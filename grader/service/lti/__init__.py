"""The tool's side of LTI 1.3 Advantage. It knows neither the database nor the web framework."""
