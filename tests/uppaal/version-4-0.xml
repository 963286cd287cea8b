<!-- The address of the DTD shows that UPPAAL 4.0 saved this.
verdicts: holds
warning: as in UPPAAL 4.0 -->
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'flat-1_1.dtd'>
<nta>
  <declaration></declaration>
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
  <queries>
    <query><formula>A[] not P.Start &amp;&amp; P.End</formula><comment/></query>
  </queries>
</nta>
