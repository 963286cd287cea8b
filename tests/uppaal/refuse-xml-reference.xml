<!-- refused: 11:26 no location has the id `id7` -->
<nta>
  <declaration></declaration>
  <template>
    <name>P</name>
    <declaration></declaration>
    <location id="id0"><name>Start</name></location>
    <location id="id1"><name>End</name></location>
    <init ref="id0"/>
    <transition>
      <source ref="id0"/><target ref="id7"/>
      
    </transition>
  </template>
  <system>system P;</system>
</nta>
