<?xml version="1.0" encoding="UTF-8"?>
<co-module xmlns="http://flowsgi.inf.ethz.ch/comodules">
  <accelerated-services>
    <accelerated-service interface="org.juggle.services.crypto.EncryptionService" name="aes" repeatable="true">
      <java-service>org.juggle.comodules.aes.Aes</java-service>
      <fpga-service>
        <driver>org.juggle.comodules.aes.AesDriver</driver>
        <bitstream>aes_r*.bit</bitstream>
      </fpga-service>
      <state><replay method="loadKey" keep="latest"/></state>
      <call-sizes>
        <call-size method="encrypt" argument="2"/>
        <call-size method="decrypt" argument="2"/>
      </call-sizes>
      <service-properties><entry key="algorithm" value="AES"/></service-properties>
    </accelerated-service>
    <accelerated-service interface="org.juggle.services.crypto.CipherService" name="aes-modes" repeatable="true">
      <java-service>org.juggle.comodules.aes.AesModes</java-service>
      <fpga-service>
        <driver>org.juggle.comodules.aes.AesModesDriver</driver>
        <bitstream>aes_r*.bit</bitstream>
      </fpga-service>
      <state><export method="save"/><import method="restore"/></state>
      <call-sizes>
        <call-size method="update" argument="3"/>
        <call-size method="transform" argument="1"/>
      </call-sizes>
      <service-properties><entry key="algorithm" value="AES"/></service-properties>
    </accelerated-service>
    <accelerated-service interface="org.juggle.services.crypto.GcmService" name="aes-gcm" repeatable="true">
      <java-service>org.juggle.comodules.aes.Gcm</java-service>
      <fpga-service>
        <driver>org.juggle.comodules.aes.GcmDriver</driver>
        <bitstream>gcm_r*.bit</bitstream>
      </fpga-service>
      <state><export method="save"/><import method="restore"/></state>
      <call-sizes>
        <call-size method="update" argument="3"/>
        <call-size method="finish" argument="3"/>
        <call-size method="decrypt" argument="4"/>
      </call-sizes>
      <service-properties><entry key="algorithm" value="AES"/></service-properties>
    </accelerated-service>
  </accelerated-services>
</co-module>
