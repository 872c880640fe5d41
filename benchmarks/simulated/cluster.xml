<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <config>
    <!-- clock.c charges the processor time. -->
    <prop id="smpi/simulate-computation" value="no"/>
    <!-- SMPI would add a sleep of its own to each test, to end polling loops. -->
    <prop id="smpi/test" value="0"/>
    <!-- As in MPICH, a small message travels before its receive is posted. -->
    <prop id="smpi/async-small-thresh" value="8192"/>
    <prop id="smpi/send-is-detached-thresh" value="8192"/>
  </config>
  <!-- 64 nodes of 16 cores, on 10 Gb Ethernet. -->
  <cluster id="cluster" prefix="node" suffix="" radical="0-63" core="16" speed="1Gf"
           bw="1.25GBps" lat="5us" loopback_bw="10GBps" loopback_lat="1us"/>
</platform>
