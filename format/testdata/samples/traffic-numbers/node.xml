<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE topology SYSTEM "hwloc2.dtd">
<topology version="2.0">
  <object type="Machine" os_index="0" allowed_cpuset="0x00000001,,0x000000fb">
    <object type="Package" os_index="0">
      <object type="NUMANode" os_index="0"/>
      <object type="L3Cache">
        <object type="Core" os_index="0"><object type="PU" os_index="0"/><object type="PU" os_index="4"/></object>
        <object type="Core" os_index="1"><object type="PU" os_index="2"/></object>
        <object type="Core" os_index="2"/>
        <object type="Core" os_index="3"><object type="PU" os_index="64"/></object>
      </object>
      <object type="L3Cache">
        <object type="Core" os_index="4"><object type="PU" os_index="6"/></object>
      </object>
    </object>
    <object type="Package" os_index="1">
      <object type="Group">
        <object type="NUMANode" os_index="1"/>
        <object type="Core" os_index="0"><object type="PU" os_index="1"/><object type="PU" os_index="5"/></object>
      </object>
      <object type="Group">
        <object type="NUMANode" os_index="2"/>
        <object type="Core" os_index="1"><object type="PU" os_index="3"/></object>
        <object type="Core" os_index="2"><object type="PU" os_index="7"/></object>
      </object>
    </object>
  </object>
</topology>
