<?xml version="1.0" encoding="UTF-8"?>
<co-module xmlns="http://flowsgi.inf.ethz.ch/comodules">
  <accelerated-services>
    <accelerated-service interface="org.juggle.services.crypto.EncryptionService" name="tdes" repeatable="true">
      <java-service>org.juggle.comodules.tdes.TripleDes</java-service>
      <fpga-service>
        <driver>org.juggle.comodules.tdes.TripleDesDriver</driver>
        <bitstream>tdes_r*.bit</bitstream>
      </fpga-service>
      <state><replay method="loadKey" keep="latest"/></state>
      <call-sizes>
        <call-size method="encrypt" argument="2"/>
        <call-size method="decrypt" argument="2"/>
      </call-sizes>
      <service-properties><entry key="algorithm" value="DESede"/></service-properties>
    </accelerated-service>
    <accelerated-service interface="org.juggle.services.crypto.CipherService" name="tdes-modes" repeatable="true">
      <java-service>org.juggle.comodules.tdes.TripleDesModes</java-service>
      <fpga-service>
        <driver>org.juggle.comodules.tdes.TripleDesModesDriver</driver>
        <bitstream>tdes_r*.bit</bitstream>
      </fpga-service>
      <state><export method="save"/><import method="restore"/></state>
      <call-sizes>
        <call-size method="update" argument="3"/>
        <call-size method="transform" argument="1"/>
      </call-sizes>
      <service-properties><entry key="algorithm" value="DESede"/></service-properties>
    </accelerated-service>
  </accelerated-services>
</co-module>
