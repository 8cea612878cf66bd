<?xml version="1.0" encoding="ISO-8859-1"?><adag><child ref="b"><parent ref="a"/><parent ref="a"/></child>
  <job id="a" runtime="2"><profile namespace="pegasus" key="cores">4</profile><profile namespace="pegasus" key="memory">1024</profile><uses file="f" link="output" size="100"/></job>
  <job id="b"><profile namespace="pegasus" key="runtime">3</profile><uses name="f" link="input" size="5"/></job></adag>
