{# One piece of a table, with three rules. Lengths are in twentieths of a point. #}
{% macro cell(column, style, text, aside="", is_bold=false, stays_with_next=false) %}
<w:tc>
  <w:tcPr>
    <w:tcW w:type="dxa" w:w="{{ (20 * piece.widths[column])|int }}"/>
    {% if style == "TableHeading" %}<w:tcBorders><w:bottom w:val="single" w:sz="4" w:space="0" w:color="000000"/></w:tcBorders><w:vAlign w:val="bottom"/>{% endif %}
  </w:tcPr>
  <w:p>
    <w:pPr><w:pStyle w:val="{{ style }}"/>{% if stays_with_next %}<w:keepNext/>{% endif %}{% if not piece.are_text[column] %}<w:jc w:val="center"/>{% endif %}</w:pPr>
    <w:r>{% if is_bold %}<w:rPr><w:b/></w:rPr>{% endif %}<w:t xml:space="preserve">{{ clean(text) }}</w:t></w:r>
    {% if aside %}<w:r>{% if piece.is_stacked %}<w:br/>{% endif %}<w:t xml:space="preserve">{{ "" if piece.is_stacked else " " }}{{ clean(aside) }}</w:t></w:r>{% endif %}
  </w:p>
</w:tc>
{% endmacro %}
<w:tbl xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:tblPr>
    <w:tblW w:type="dxa" w:w="{{ (20 * piece.widths|sum)|int }}"/>
    <w:tblBorders>
      <w:top w:val="single" w:sz="8" w:space="0" w:color="000000"/>
      <w:bottom w:val="single" w:sz="8" w:space="0" w:color="000000"/>
    </w:tblBorders>
    <w:tblLayout w:type="fixed"/>
    <w:tblCellMar><w:left w:type="dxa" w:w="70"/><w:right w:type="dxa" w:w="70"/></w:tblCellMar>
    <w:tblCaption w:val="{{ clean(caption)[:250] }}"/>
  </w:tblPr>
  <w:tblGrid>{% for width in piece.widths %}<w:gridCol w:w="{{ (20 * width)|int }}"/>{% endfor %}</w:tblGrid>
  <w:tr>
    <w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>
    {% for heading in piece.headings %}{{ cell(loop.index0, "TableHeading", heading, stays_with_next=true) }}{% endfor %}
  </w:tr>
  {% for row in piece.rows %}
  {# A short table stays on one page, and the last row of any with its footnote. #}
  {% set stays = has_footnote if loop.last else (loop.length <= 25 or loop.first) %}
  <w:tr>
    <w:trPr><w:cantSplit/></w:trPr>
    {% for each in row %}{{ cell(loop.index0, "TableText", each.text, each.aside, each.is_best, stays) }}{% endfor %}
  </w:tr>
  {% endfor %}
</w:tbl>
