<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="highdims-{{ lessons|map(attribute='name')|join('-') }}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{{ title }}</title>
      {% for lesson in lessons %}
      <item identifier="item-{{ lesson.name }}" identifierref="lesson-{{ lesson.name }}" isvisible="true">
        <title>{{ lesson.title }}</title>
      </item>
      {% endfor %}
    </organization>
  </organizations>
  <resources>
    {% for lesson in lessons %}
    <resource identifier="lesson-{{ lesson.name }}" type="webcontent" adlcp:scormtype="sco" href="{{ lesson.name }}.html">
      <file href="{{ lesson.name }}.html"/>
      <dependency identifierref="shared"/>
    </resource>
    {% endfor %}
    <resource identifier="shared" type="webcontent" adlcp:scormtype="asset">
      {% for path in shared %}
      <file href="{{ path|urlencode }}"/>
      {% endfor %}
    </resource>
  </resources>
</manifest>
