<!-- refused: 4:21 is unknown -->
<!DOCTYPE nta SYSTEM "flat-1_6.dtd">
<nta>
  <declaration>int a&nbsp;;</declaration>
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
