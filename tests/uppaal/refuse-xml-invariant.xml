<!-- refused: 7:72 the invariant of the location Start -->
<nta>
  <declaration></declaration>
  <template>
    <name>P</name>
    <declaration></declaration>
    <location id="id0"><name>Start</name><label kind="invariant">1 &lt;) 2</label></location>
    <location id="id1"><name>End</name></location>
    <init ref="id0"/>
    <transition>
      <source ref="id0"/><target ref="id1"/>
      
    </transition>
  </template>
  <system>system P;</system>
</nta>
