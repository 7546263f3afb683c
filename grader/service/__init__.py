"""The web service: LTI 1.3 launches, uploads, grade passback and a JSON API."""
