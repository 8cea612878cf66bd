<?xml version="1.0" encoding="UTF-16"?>
<!-- TestA/x and TestB/y are subtests, and the second ran in parallel -->
<testsuites>
  <testsuite name="Größe">
    <testcase classname="Größe" name="TestA" time="1,200.5"><system-out><![CDATA[<testcase time="9"/>]]></system-out></testcase>
    <testcase classname="Größe" name="TestA/x" time="1000"/>
    <testcase classname="Größe" name="TestB/y" time="3"/>
    <testcase classname="Größe" name="TestB" time="0"/>
    <testcase classname="Größe" name="reads a/b" time="1"/>
  </testsuite>
</testsuites>
