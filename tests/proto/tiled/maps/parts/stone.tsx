<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="stone" tilewidth="16" tileheight="16" tilecount="5" columns="5">
 <image source="stone.png" width="80" height="16"/>
 <tile id="2" type="water"/>
 <tile id="3">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4" type="key"/>
</tileset>
