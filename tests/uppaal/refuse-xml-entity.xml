<!-- refused: 2:30 may declare none -->
<!DOCTYPE nta [<!ENTITY size "3">]>
<nta>
  <declaration>int a[&size;];</declaration>
  <template>
    <name>P</name>
    <declaration></declaration>
    <location id="id0"><name>Start</name></location>
    <location id="id1"><name>End</name></location>
    <init ref="id0"/>
    <transition>
      <source ref="id0"/><target ref="id1"/>
      
    </transition>
  </template>
  <system>system P;</system>
</nta>
