<!-- refused: 4:3 no initial location -->
<nta>
  <declaration></declaration>
  <template>
    <name>P</name>
    <declaration></declaration>
    <location id="id0"><name>Start</name></location>
    <location id="id1"><name>End</name></location>
    <transition>
      <source ref="id0"/><target ref="id1"/>
      
    </transition>
  </template>
  <system>system P;</system>
</nta>
