<?xml version="1.0" encoding="UTF-8"?>
{% macro entries(endpoint, values={}, day=none) %}
{% for each in languages %}
<url>
  <loc>{{ public_url(endpoint, language=each, **values) }}</loc>
  {% if day %}
  <lastmod>{{ day }}</lastmod>
  {% endif %}
  {% for other in languages %}
  <xhtml:link rel="alternate" hreflang="{{ other.code }}" href="{{ public_url(endpoint, language=other, **values) }}"/>
  {% endfor %}
</url>
{% endfor %}
{% endmacro %}
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
{% for endpoint in ("pages.index", "pages.privacy", "pages.api") %}{{ entries(endpoint) }}{% endfor %}
{% for calculator in calculators %}{{ entries("pages.calculator", {"calculator": calculator}, calculator.article_date) }}{% endfor %}
</urlset>
