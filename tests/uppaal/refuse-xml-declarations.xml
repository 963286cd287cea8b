<!-- refused: 7:20 the declarations of the template P -->
<nta>
  <declaration></declaration>
  <template>
    <name>P</name>
    <declaration>int a;
/* &lt;&lt; */ int a;</declaration>
    <location id="id0"><name>Start</name></location>
    <location id="id1"><name>End</name></location>
    <init ref="id0"/>
    <transition>
      <source ref="id0"/><target ref="id1"/>
      
    </transition>
  </template>
  <system>system P;</system>
</nta>
